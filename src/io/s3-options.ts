/**
 * Carries the `signRequest` option from a library call down to the S3 client. It is kept in an `AsyncLocalStorage`, so
 * concurrent calls can have different settings.
 */
import { AsyncLocalStorage } from 'node:async_hooks';

/** For every function that takes `s3://` URLs. */
export interface S3Options {
  /** With `false`, requests to S3 carry no credentials, which is enough for a public bucket. Default: true. */
  readonly signRequest?: boolean;
}

const signing = new AsyncLocalStorage<boolean>();

/** Whether the call under way signs its requests. */
export const signsRequests = (): boolean => signing.getStore() ?? true;

/** Stops signing for the rest of a command. */
export const stopSigning = (): void => signing.enterWith(false);

/**
 * Runs `work` with these options. Nothing is stored if the setting is already in force, because using an
 * `AsyncLocalStorage` slows down every promise.
 */
export function withS3Options<T>(options: S3Options | undefined, work: () => T): T {
  const signs = options?.signRequest !== false;
  return signs === signsRequests() ? work() : signing.run(signs, work);
}

const isGenerator = (value: unknown): value is AsyncGenerator =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value;

/** Wraps a public function so that it obeys the `S3Options` in its argument number `position`. */
export function heedingS3Options<F extends (...args: never[]) => unknown>(position: number, call: F): F {
  return new Proxy(call, {
    apply(target, self, args: unknown[]) {
      const options = args[position] as S3Options | undefined;
      const result: unknown = withS3Options(options, () => Reflect.apply(target, self, args));
      if (isGenerator(result)) {
        // A generator does its work when it is asked for a value, which is after the call has returned.
        const next = result.next.bind(result);
        result.next = (...sent) => withS3Options(options, () => next(...sent));
      }
      return result;
    },
  });
}
