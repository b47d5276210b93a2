import { LocalStore } from './local-store.ts';
import type { Store } from './store.ts';

/** The store for a local path. If that is a file, it is the store's only one, at the path `''`. */
export async function openStore(location: string): Promise<Store> {
  return new LocalStore(location);
}
