// Loaded before every `bun test` run, which does not emit the process's exit event.
import { afterAll } from 'bun:test'
import { cleanUp } from './web-cleanup.ts'

afterAll(cleanUp)
