/** MinIO on loopback, behind a proxy of ours that can fail on purpose. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';

const [USER, PASSWORD] = ['made-up-user', 'made-up-password'];

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

/**
 * Starts the server, and points this process and its children at it, and at nothing else.
 * `onRequest(request)` and `onResponse(request, response, reply)` see the traffic. The second gives true if it answers.
 */
export async function startS3() {
  const folder = scratch();
  const [port, consolePort] = [await freePort(), await freePort()];
  let minio;

  const proxy = createServer((incoming, reply) => {
    s3.onRequest?.(incoming);
    const { method, url: path, headers } = incoming;
    const outgoing = request({ host: '127.0.0.1', port, method, path, headers, agent: false }, (response) => {
      if (s3.onResponse?.(incoming, response, reply)) return;
      response.on('error', () => reply.destroy()).pipe(reply.writeHead(response.statusCode, response.headers));
    });
    incoming.pipe(outgoing.on('error', () => reply.destroy()));
  });

  const s3 = {
    async start() {
      const addresses = ['--address', `127.0.0.1:${port}`, '--console-address', `127.0.0.1:${consolePort}`];
      const env = { HOME: folder, MINIO_ROOT_USER: USER, MINIO_ROOT_PASSWORD: PASSWORD };
      const quiet = { MINIO_BROWSER: 'off', MINIO_UPDATE: 'off', MINIO_CALLHOME_ENABLE: 'off' };
      minio = spawn(tool('minio/bin/minio'), ['server', join(folder, 'data'), ...addresses], {
        env: { ...env, ...quiet },
        stdio: 'ignore',
      });
      for (let tries = 0; tries < 600; tries++) {
        if ((await fetch(`http://127.0.0.1:${port}/minio/health/cluster`).catch(() => {}))?.ok) return;
        await setTimeout(100);
      }
      throw new Error('MinIO did not start.');
    },
    async kill() {
      if (minio.exitCode === null && minio.signalCode === null && minio.kill('SIGKILL')) await once(minio, 'exit');
    },
    async stop() {
      await s3.kill();
      proxy.close().closeAllConnections();
    },
  };

  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${await listen(proxy)}`,
    AWS_ACCESS_KEY_ID: USER,
    AWS_SECRET_ACCESS_KEY: PASSWORD,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: join(folder, 'no-config'),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, 'no-credentials'),
  });
  await s3.start();

  const [{ CreateBucketCommand }, { openBucket }] = await Promise.all([
    import('@aws-sdk/client-s3'),
    import('../../src/io/s3-bucket.ts'),
  ]);
  await (await openBucket('s3://lake')).bucket.client.send(new CreateBucketCommand({ Bucket: 'lake' }));
  return s3;
}
