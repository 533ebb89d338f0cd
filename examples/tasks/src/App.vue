<script setup lang="ts">
import { provideTasks } from './tasks'

provideTasks()
</script>

<template>
  <header>
    <img src="./logo.svg" alt="" width="28" height="28" />
    <h1>Tasks</h1>
    <nav>
      <RouterLink to="/">List</RouterLink>
      <RouterLink to="/progress">Progress</RouterLink>
    </nav>
  </header>
  <main>
    <RouterView />
  </main>
</template>

<style>
:root {
  color-scheme: light dark;
  --accent: light-dark(#2f7d5b, #6fcf9f);
  --line: light-dark(#d9dedb, #39403c);
  --muted: light-dark(#5f6b65, #9aa7a0);
}
body {
  max-width: 38rem;
  margin: 2rem auto;
  padding: 0 1rem;
  font:
    1rem/1.5 system-ui,
    sans-serif;
}
input,
select,
textarea,
button {
  font: inherit;
  accent-color: var(--accent);
}
</style>

<style scoped>
header,
nav {
  display: flex;
  align-items: center;
  gap: 0.75rem;
}
h1 {
  flex: 1;
  font-size: 1.5rem;
}
nav :deep(a) {
  color: var(--muted);
  text-decoration: none;
}
nav :deep(.router-link-exact-active) {
  color: var(--accent);
  font-weight: 600;
}
</style>
