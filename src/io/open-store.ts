import { LocalStore } from './local-store.ts';
import { isS3 } from './names.ts';
import type { Store } from './store.ts';

/** The store for a local path or an `s3://` URL. If that is a file, it is the store's only one, at the path `''`. */
export async function openStore(location: string): Promise<Store> {
  return isS3(location) ? (await import('./s3-store.ts')).openS3Store(location) : new LocalStore(location);
}
