/** `npm run samples -- FOLDER` writes the made-up logs that the guides start from. */
import { mkdirSync } from 'node:fs';
import { writeJourneys } from './journeys.ts';

const folder = process.argv[2] ?? 'samples';
mkdirSync(folder, { recursive: true });
writeJourneys(folder);
