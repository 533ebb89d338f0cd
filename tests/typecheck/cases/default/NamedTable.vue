<script lang="ts">
import Child from './Child.vue'
const components = { Child }
export default { components }
</script>
<template>
  <Child />
</template>
