import type { Entrance } from './entrance.js';
import { hasCode, SeckillError } from './error.js';
import type { Intent } from './intents.js';
import type { Progress } from './outcome.js';
import { backoff, sleep } from './timing.js';
import type { Transport } from './transport.js';
import type { Abortable, Order, QueuedOrder } from './types.js';

const maxPollDoublings = 2;

export interface SubmitOptions extends Abortable {
  onProgress?: (progress: Progress) => void;
}

/** Sends one key until it has a verdict. */
export class Submission {
  private queuedId?: string;
  private progress?: Progress;

  constructor(
    private readonly transport: Transport,
    private readonly entrance: Entrance,
    private readonly intent: Intent,
    private readonly options: SubmitOptions,
  ) {}

  /** Gives the order, or how far things had got at the deadline. Throws a refusal. */
  async run(deadline: number): Promise<Order | Progress> {
    for (let tries = 0; ; tries++) {
      let waitMs: number, progress: Progress;
      try {
        const order = await this.ask();
        if (order.status !== 'queued') return order;
        this.queuedId = order.id;
        progress = 'queued';
        waitMs = backoff(Math.min(tries, maxPollDoublings));
      } catch (error) {
        if (!(error instanceof SeckillError && error.transient)) throw error;
        const turnedAway = error.code === 'busy' || error.code === 'rate_limited';
        progress = turnedAway ? (this.progress ?? 'busy') : 'checking';
        waitMs = backoff(tries, error.retryAfterMs);
      }
      if (progress !== this.progress) this.options.onProgress?.(progress);
      this.progress = progress;
      if (performance.now() + waitMs > deadline) return progress;
      await sleep(waitMs, this.options.signal);
    }
  }

  private async ask(): Promise<Order | QueuedOrder> {
    if (this.queuedId) {
      try {
        return await this.transport.once({ path: `order/${this.queuedId}`, signal: this.options.signal });
      } catch (error) {
        if (!hasCode(error, 'not_found')) throw error;
        this.queuedId = undefined;
      }
    }
    // The key goes before entering: it finds an earlier win even when the session no longer gives passes.
    const sessionId = this.intent.purchase.session_id;
    try {
      return await this.submit(this.entrance.pass(sessionId)?.pass);
    } catch (error) {
      if (!hasCode(error, 'pass_required')) throw error;
      return this.submit((await this.entrance.renew(sessionId, this.options.signal)).pass);
    }
  }

  private submit(pass?: string): Promise<Order | QueuedOrder> {
    const { key, purchase } = this.intent;
    return this.entrance.knock({ path: 'order/submit', body: { ...purchase, pass }, key, signal: this.options.signal });
  }
}
