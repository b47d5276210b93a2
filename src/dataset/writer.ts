/** The name under which this thread stages files, and how to tell from such a name whether its writer has ended. */
import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { systemCode } from '../errors.ts';
import { sha256 } from './hash.ts';

/**
 * Identifies the space in which process ids are unique. Containers and cloned machines can share a host name, so on
 * Linux the boot id and the PID namespace are added.
 */
function processSpace(): string {
  try {
    return `${hostname()} ${readFileSync('/proc/sys/kernel/random/boot_id')} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}

const HOST = sha256(processSpace()).slice(0, 8);
/** Format version 1 used the host name alone. */
const VERSION_1_HOST = sha256(hostname()).slice(0, 8);
/** The host, the process id, and a random part that differs for each thread. */
export const WRITER = `${HOST}-${process.pid}-${randomBytes(4).toString('hex')}`;

/** True only if the writer's process is known to be gone. A writer on another machine may still be running. */
export function hasEnded(writer: string): boolean {
  const [host, pid] = writer.split('-');
  if (host !== HOST && host !== VERSION_1_HOST) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}
