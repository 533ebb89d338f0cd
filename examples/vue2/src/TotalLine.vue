<template functional>
  <p>To pay: <slot /></p>
</template>
