import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Conversion } from '../../src/convert/conversion.ts';
import { settingsOf } from '../../src/convert/settings.ts';
import { findInputs } from '../../src/io/find-inputs.ts';
import { KafkaOutput } from '../../src/publish/kafka-output.ts';
import { scratch } from './files.ts';

/** The messages that `publish` makes of a file with these contents. */
export async function messagesFrom(contents, form) {
  const path = join(scratch(), 'input');
  writeFileSync(path, contents);
  const sent = [];
  const sender = { send: async (messages) => void sent.push(...messages), settle: async () => {} };
  const settings = settingsOf({}, 'messages');
  const output = new KafkaOutput({ sender, form }, settings, new AbortController().signal);
  const conversion = await Conversion.into(settings, async () => output);
  await conversion.run(await findInputs([path]), { keepOnlyRejects: true }).finally(() => conversion.close());
  return sent;
}
