<script lang="ts">
import { defineComponent } from 'vue'
import Child from './Child.vue'
export default defineComponent({ components: { Child } }) satisfies object as any
</script>
<template>
  <Child />
</template>
