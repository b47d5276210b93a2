/** The package is held at 1.5.1, which has no types, because loading 1.6.0 crashes Node 20. */
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file, unless another has one. Closing the file releases it. */
  export function tryLock(fd: number): boolean;
}
