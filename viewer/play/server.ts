// The requests of protocol.ts. Each fails with a ServerError, unless it was aborted.
import type { Refusal, RunReply, RunRequest, SaveReply, SaveRequest, Session } from './protocol';

export class ServerError extends Error {
  constructor(
    readonly reason: Refusal['refused'] | 'gone',
    message = '',
  ) {
    super(message);
  }
}

async function ask<T>(url: string, read: (reply: Response) => Promise<T>, init?: RequestInit) {
  let refusal: Refusal;
  try {
    const reply = await fetch(url, init);
    if (reply.ok) return await read(reply);
    refusal = await reply.json();
  } catch (error) {
    throw init?.signal?.aborted ? error : new ServerError('gone');
  }
  throw new ServerError(refusal.refused, refusal.message);
}

const post = <T>(url: string, body: object, signal?: AbortSignal) =>
  ask<T>(url, (reply) => reply.json(), {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  });

export const getSession = () => ask<Session>('session', (reply) => reply.json());
export const getPage = (url: string) => ask(url, (reply) => reply.blob());
export const postRun = (run: RunRequest, signal: AbortSignal) => post<RunReply>('run', run, signal);
export const postSave = (save: SaveRequest) => post<SaveReply>('save', save);
