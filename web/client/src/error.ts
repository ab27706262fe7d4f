import type { Problem } from './types.js';

/** A refusal by the server or, with status 0 and the code `no_answer`, a request whose fate is unknown. */
export class SeckillError extends Error {
  override readonly name = 'SeckillError';
  readonly code: string;

  constructor(
    readonly status: number,
    readonly problem: Problem,
    readonly retryAfterMs = 0,
  ) {
    super(problem.detail ?? problem.title ?? problem.code);
    this.code = problem.code;
  }

  /** Whether the same request should be sent again. */
  get transient(): boolean {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

export function hasCode(error: unknown, code: string): error is SeckillError {
  return error instanceof SeckillError && error.code === code;
}
