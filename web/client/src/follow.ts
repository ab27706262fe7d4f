import type { Push, Subscriber } from './push.js';
import { jitter } from './timing.js';
import type { Abortable } from './types.js';

// Some changes are not pushed, such as a price, or the last held unit being paid for.
const livePollMs = 30_000;

export interface WatchOptions extends Abortable {
  /** True when push begins to work, false when polling takes over. */
  onLive?: (live: boolean) => void;
  /** A fetch failed. Watching goes on. */
  onError?: (error: unknown) => void;
}

export interface Topic {
  channel(): Promise<string>;
  fetch(signal: AbortSignal, follower: Follower): Promise<void>;
  onEvent(data: unknown, follower: Follower): void;
  onLive?(live: boolean): void;
}

/** Keeps a topic fresh: by push, by a fetch after each subscription, and by polling while there is no push. */
export class Follower {
  private readonly stopped = new AbortController();
  private unsubscribe?: () => void;
  private timer?: ReturnType<typeof setTimeout>;
  private dueAt = Infinity;
  private fetching = false;
  private live = false;

  /** It is in `running` until it stops. */
  constructor(
    private readonly topic: Topic,
    private readonly push: Push,
    private readonly pollMs: number,
    private readonly options: WatchOptions,
    private readonly running: Set<Follower>,
  ) {
    running.add(this);
    options.signal?.addEventListener('abort', this.stop);
    if (options.signal?.aborted) this.stop();
    this.fetchWithin(0);
  }

  readonly stop = (): void => {
    this.options.signal?.removeEventListener('abort', this.stop);
    this.running.delete(this);
    this.stopped.abort();
    clearTimeout(this.timer);
    this.unsubscribe?.();
  };

  /** Makes sure that a fetch starts within this time, or as soon after as the current one ends. */
  fetchWithin(ms: number): void {
    this.dueAt = Math.min(this.dueAt, performance.now() + ms);
    clearTimeout(this.timer);
    if (this.fetching || this.stopped.signal.aborted) return;
    this.timer = setTimeout(() => void this.refresh(), Math.max(0, this.dueAt - performance.now()));
  }

  private async refresh(): Promise<void> {
    const { signal } = this.stopped;
    let failed = false;
    this.fetching = true;
    this.dueAt = Infinity;
    try {
      const channel = await this.topic.channel();
      if (signal.aborted) return;
      this.unsubscribe ??= this.push.subscribe(channel, this.subscriber());
      await this.topic.fetch(signal, this);
    } catch (error) {
      failed = true;
      if (!signal.aborted) this.options.onError?.(error);
    } finally {
      this.fetching = false;
      this.fetchWithin(jitter(this.live && !failed ? livePollMs : this.pollMs));
    }
  }

  private subscriber(): Subscriber {
    return {
      onEvent: (data) => this.topic.onEvent(data, this),
      onLive: (live) => {
        this.live = live;
        this.fetchWithin(live ? 0 : jitter(this.pollMs));
        this.topic.onLive?.(live);
        this.options.onLive?.(live);
      },
    };
  }
}
