import type { ServerClock } from './clock.js';
import { hasCode } from './error.js';
import { jitter, sleep } from './timing.js';
import type { Call, Transport } from './transport.js';
import type { Pass, Standing } from './types.js';

const renewalMarginMs = 2000;
const maxEarlyMs = 1000;

/** The way into a session: its opening time and its pass. */
export class Entrance {
  private readonly passes = new Map<string, Pass>();

  constructor(
    private readonly transport: Transport,
    private readonly clock: ServerClock,
  ) {}

  /** The pass in hand, unless it is about to expire. */
  pass(sessionId: string): Pass | undefined {
    const pass = this.passes.get(sessionId);
    return pass && Date.parse(pass.expires_at) - this.clock.now() > renewalMarginMs ? pass : undefined;
  }

  /** Where there is a line, this joins it, also after a turn has lapsed. */
  async ask(sessionId: string, signal?: AbortSignal): Promise<Pass | Standing> {
    const call = { path: 'seckill/enter', body: { session_id: sessionId }, signal };
    const answer = await this.knock<Pass | Standing>(call, true);
    if ('pass' in answer) this.passes.set(sessionId, answer);
    return answer;
  }

  /** Sends a call that may be too early. That corrects the clock, and a near miss may be waited out once. */
  async knock<T>(call: Call, mayWait = false): Promise<T> {
    const sentAt = performance.now();
    try {
      return await this.transport.once<T>(call);
    } catch (error) {
      if (!hasCode(error, 'not_started')) throw error;
      const { now, starts_at } = error.problem;
      if (!now || !starts_at) throw error;
      this.clock.observe(now, sentAt);
      const earlyMs = Date.parse(starts_at) - Date.parse(now);
      if (!mayWait || earlyMs > maxEarlyMs) throw error;
      await sleep(earlyMs + jitter(10), call.signal);
      return this.knock(call, false);
    }
  }
}
