import { execSync } from 'node:child_process';

/** Worker threads and the command run from `dist/`, so the tests start from a fresh build. */
export default function build() {
  execSync('npm run --silent build', { stdio: 'inherit' });
}
