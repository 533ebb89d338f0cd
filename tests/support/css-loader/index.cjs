// Stands where css-loader would, which both loaders find by its name.
module.exports = (css) => css
