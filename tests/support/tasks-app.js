import assert from 'node:assert/strict'
import { styleOf } from './browser.js'

/** Goes through the example app as a user would. */
export async function useTheApp(page) {
  await page.getByLabel('New task').fill('Ship it')
  await page.getByLabel('Priority').selectOption('high')
  await page.getByRole('button', { name: 'Add' }).click()
  await page.getByRole('checkbox', { name: 'Ship it' }).check()
  assert.equal(await page.locator('li.done').count(), 2)
  assert.equal(await styleOf(page, 'li:last-child small', 'color'), 'rgb(212, 87, 59)')
  assert.equal(await styleOf(page, 'li button', 'borderTopWidth'), '0px')
  assert.ok(await page.locator('header img').evaluate((image) => image.naturalWidth > 0))
  await page.getByRole('link', { name: 'Progress' }).click()
  await page.getByText('2 of 2').waitFor()
  assert.equal(await styleOf(page, 'main label', 'display'), 'grid')
  assert.deepEqual(page.problems, [])
}
