/** Seeded choices. The generator is a 32-bit xorshift. */
export class Random {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1
    for (let round = 0; round < 4; round++) this.below(2)
  }

  below(limit) {
    this.state ^= this.state << 13
    this.state ^= this.state >>> 17
    this.state ^= this.state << 5
    return (this.state >>> 4) % limit
  }

  chance(percent) {
    return this.below(100) < percent
  }

  /** One of the choices; a function is called. */
  pick(...choices) {
    const choice = choices[this.below(choices.length)]
    return typeof choice === 'function' ? choice() : choice
  }

  /** One of the words in a text. */
  word(text) {
    return this.pick(...text.split(' '))
  }

  maybe(percent, choice) {
    return this.chance(percent) ? this.pick(choice) : ''
  }

  many(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index))
  }

  shuffled(items) {
    return items
      .map((item) => [this.below(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item)
  }
}
