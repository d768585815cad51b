// Every sentence that the plugin says to a person, in English.
import { away } from './away.ts'
import { judging } from './judging.ts'
import { lines } from './lines.ts'
import { loop } from './loop.ts'
import { snapshots } from './snapshots.ts'

export const en = { ...loop, ...lines, ...snapshots, ...judging, ...away }
