/** `convert/default-threads.ts`, for a history that must not depend on the machine. */
export const defaultThreads = (): number => 2;
