<template>
  <main>
    <h1><img src="./logo.svg" alt="" width="24" /> Shopping</h1>
    <item-form @add="add" />
    <item-list :items="items">
      <template #default="{ item }">
        <label><input v-model="item.bought" type="checkbox" /> {{ item.name }}</label>
        <amount-picker :amount.sync="item.amount" />
      </template>
    </item-list>
    <total-line>{{ total | price }}</total-line>
  </main>
</template>

<script>
import AmountPicker from './AmountPicker.vue'
import ItemForm from './ItemForm.vue'
import ItemList from './ItemList.vue'
import TotalLine from './TotalLine.vue'

export default {
  components: { AmountPicker, ItemForm, ItemList, TotalLine },
  data: () => ({ items: [{ name: 'Bread', cents: 250, amount: 1 }] }),
  computed: {
    total() {
      const wanted = this.items.filter((item) => !item.bought)
      return wanted.reduce((sum, item) => sum + item.cents * item.amount, 0)
    },
  },
  methods: {
    add(name) {
      this.items.push({ name, cents: 100, amount: 1 })
    },
  },
}
</script>

<style scoped>
main {
  max-width: 24rem;
  margin: 2rem auto;
  font-family: system-ui, sans-serif;
}

main >>> ul {
  padding: 0;
}
</style>
