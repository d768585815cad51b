// Every sentence that the plugin says to a person, in Chinese.
import type { Catalogue } from '../answer.ts'
import { away } from './away.ts'
import { judging } from './judging.ts'
import { lines } from './lines.ts'
import { loop } from './loop.ts'
import { snapshots } from './snapshots.ts'

export const zh: Catalogue = { ...loop, ...lines, ...snapshots, ...judging, ...away }
