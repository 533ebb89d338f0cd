// Keeps what vue-loader gives the user's loaders, or gives it to them again at no cost.
module.exports = function (code) {
  const { tape, isRecording } = this.getOptions()
  if (isRecording) tape[this.resource] ??= code
  return tape[this.resource] ?? ''
}
