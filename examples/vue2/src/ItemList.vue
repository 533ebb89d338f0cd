<template>
  <ul>
    <li v-for="(item, index) in items" :key="index" :class="$style.row">
      <slot :item="item" />
    </li>
  </ul>
</template>

<script>
export default { props: { items: Array } }
</script>

<style module>
.row {
  display: flex;
  justify-content: space-between;
}
</style>
