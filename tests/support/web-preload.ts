// Loaded before every `bun test` run, which does not emit the process's exit event.
import { afterAll, setDefaultTimeout } from 'bun:test'
import { cleanUp } from './web-cleanup.ts'

setDefaultTimeout(90_000)
afterAll(cleanUp)
