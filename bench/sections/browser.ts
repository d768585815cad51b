// The pill and the report tab, as bench/client.ts times them in Chromium.
import { join } from 'node:path'
import { execa } from 'execa'
import { type Figure, time } from '../figure.ts'

const WORK = {
  'click to pill, ms': 'Pause or Resume clicked to the pill changed',
  'open the report, ms': 'Opening the report tab',
  'click to report, ms': 'Pause or Resume clicked to the report changed',
}

export async function browser(): Promise<Figure[]> {
  const { stdout } = await execa(process.execPath, [join(import.meta.dirname, '../client.ts'), '10', '2000'], {
    env: { NO_COLOR: '1' },
  })
  const [columns = [], young = [], old = []] = stdout
    .split('\n')
    .filter((line) => line.startsWith('│'))
    .map((line) => line.split('│').map((cell) => cell.trim()))
  return Object.entries(WORK).map(([column, work]) => {
    const at = columns.indexOf(column)
    if (at === -1) throw new Error(`bench/client.ts printed no "${column}":\n${stdout}`)
    return {
      work: `${work}, at round 2,000`,
      ours: time(Number(old[at])),
      others: `${time(Number(young[at]))} at round 10`,
    }
  })
}
