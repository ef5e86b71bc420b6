// The run in progress, and the last one's result. A new run stops the one before it.
import { useRef, useState } from 'preact/hooks';
import type { RunReply, RunRequest } from './protocol';
import { postRun } from './server';

export interface Result extends RunReply {
  request: RunRequest;
  /** The output that the user foretold. */
  guess: string | undefined;
}

export function useRuns(report: (error: unknown) => void) {
  const [result, setResult] = useState<Result>();
  const [pending, setPending] = useState<RunRequest>();
  const controller = useRef<AbortController>(null);

  function stop() {
    controller.current?.abort();
    setPending(undefined);
  }

  async function start(request: RunRequest, guess?: string) {
    stop();
    const { signal } = (controller.current = new AbortController());
    setPending(request);
    report(undefined);
    try {
      setResult({ ...(await postRun(request, signal)), request, guess });
    } catch (error) {
      if (signal.aborted) return;
      report(error);
    }
    setPending(undefined);
  }

  function clear() {
    stop();
    setResult(undefined);
  }

  return { result, pending, start, stop, clear };
}
