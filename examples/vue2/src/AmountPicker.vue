<template>
  <button @click="$emit('update:amount', amount + 1)">× {{ amount }}</button>
</template>

<script>
import Vue from 'vue'

export default Vue.extend({ props: { amount: Number } })
</script>
