const replyTimeoutMs = 10_000;

export interface Frame {
  event: string;
  channel?: string;
  data: unknown;
}

export interface ConnectionListener {
  onEstablished(): void;
  onFrame(frame: Frame): void;
  /** Called once, unless `close` came first. A connection that went silent has no code. */
  onLost(code?: number): void;
}

/** One WebSocket in the Pusher protocol, version 7: its handshake and its heartbeat. */
export class Connection {
  socketId?: string;
  private quietMs = 30_000;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly socket: WebSocket,
    private readonly listener: ConnectionListener,
  ) {
    socket.onmessage = ({ data }) => this.receive(String(data));
    socket.onclose = ({ code }) => this.lose(code);
    // A close follows every error, but outside browsers an error without a listener is thrown.
    socket.onerror = () => undefined;
    this.awaitReply();
  }

  send(event: string, data: object): void {
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(JSON.stringify({ event, data }));
  }

  close(): void {
    clearTimeout(this.timer);
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private receive(text: string): void {
    const frame = parse(text);
    if (!frame) return;
    if (frame.event === 'pusher:connection_established') {
      const greeting = frame.data as { socket_id: string; activity_timeout: number };
      this.socketId = greeting.socket_id;
      this.quietMs = greeting.activity_timeout * 1000;
      this.listener.onEstablished();
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.send('pusher:ping', {});
      this.awaitReply();
    }, this.quietMs);
    if (frame.event === 'pusher:ping') this.send('pusher:pong', {});
    this.listener.onFrame(frame);
  }

  private awaitReply(): void {
    this.timer = setTimeout(() => this.lose(), replyTimeoutMs);
  }

  private lose(code?: number): void {
    this.close();
    this.listener.onLost(code);
  }
}

function parse(text: string): Frame | undefined {
  try {
    const frame = JSON.parse(text) as Frame;
    return typeof frame.data === 'string' ? { ...frame, data: JSON.parse(frame.data) } : frame;
  } catch {
    return undefined;
  }
}
