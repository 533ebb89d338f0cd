// @ts-nocheck Runs in the user's app.
export default (sfc, props) => {
  const target = sfc.__vccOpts || sfc
  for (const [key, val] of props) target[key] = val
  return target
}
