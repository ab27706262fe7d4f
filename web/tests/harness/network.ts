type Fault = (send: () => Promise<Response>, init: RequestInit) => Promise<Response>;

/** A fetch that records requests and spoils chosen ones. */
export class Network {
  private readonly requests: { url: string; key: string | null }[] = [];
  private readonly faults: { path: string; fault: Fault }[] = [];

  /** Each fault spoils one request whose address contains `path`. */
  spoil(path: string, ...faults: Fault[]): void {
    this.faults.push(...faults.map((fault) => ({ path, fault })));
  }

  count(path: string): number {
    return this.requests.filter(({ url }) => url.includes(path)).length;
  }

  /** The distinct idempotency keys sent. */
  keys(): string[] {
    return [...new Set(this.requests.flatMap(({ key }) => key ?? []))];
  }

  readonly fetch: typeof fetch = (input, init = {}) => {
    const url = input instanceof Request ? input.url : input.toString();
    this.requests.push({ url, key: new Headers(init.headers).get('Idempotency-Key') });
    const send = () => fetch(input, init);
    const index = this.faults.findIndex(({ path }) => url.includes(path));
    return (index < 0 ? undefined : this.faults.splice(index, 1)[0])?.fault(send, init) ?? send();
  };
}

export const loseReply: Fault = async (send) => {
  await (await send()).text();
  throw new TypeError('Failed to fetch');
};

export const hang: Fault = (_, { signal }) =>
  new Promise((_, reject) => signal?.addEventListener('abort', () => reject(new Error('Aborted'))));

export const preferAsync: Fault = (send, init) => {
  init.headers = { ...(init.headers as Record<string, string>), Prefer: 'respond-async' };
  return send();
};

/** Answers in the server's place. */
export function answer(status: number, body: object | string, headers: Record<string, string> = {}): Fault {
  return () =>
    Promise.resolve(new Response(typeof body === 'string' ? body : JSON.stringify(body), { status, headers }));
}
