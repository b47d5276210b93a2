import { expect, test } from 'vitest';
import { convert } from '../../src/convert/convert.ts';
import { openStore } from '../../src/io/open-store.ts';
import { fixture } from '../support/files.ts';

test('a URL is not taken for a local folder, and its password is not repeated', async () => {
  const options = { inputs: [fixture('sbs/readsb.sbs')], output: 'https://ann:hunter2@127.0.0.1/flights' };
  await expect(convert(options)).rejects.toMatchObject({
    code: 'usage',
    message: 'Cannot write to a URL that starts with https://. Give a path or an s3:// URL.',
  });
});

test('nor is the password in the name of a dataset to read', () =>
  expect(openStore('https://ann:hunter2@127.0.0.1/flights')).rejects.toThrow(
    /^Cannot open a URL that starts with https:\/\/\. Give a path or an s3:\/\/ URL\.$/,
  ));
