import { refuse } from '../errors.ts';
import { LocalStore } from './local-store.ts';
import { isS3, otherScheme } from './names.ts';
import type { Store } from './store.ts';

/** The store for a local path or an `s3://` URL. If that is a file, it is the store's only one, at the path `''`. */
export async function openStore(location: string): Promise<Store> {
  const scheme = otherScheme(location);
  if (scheme) refuse(`Cannot open a URL that starts with ${scheme}. Give a path or an s3:// URL.`);
  return isS3(location) ? (await import('./s3-store.ts')).openS3Store(location) : new LocalStore(location);
}
