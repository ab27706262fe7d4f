import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that outlives the components that show it. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    this.current = value;
    for (const listener of this.listeners) listener();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

export function useStore<T>(store: Store<T>): T {
  return usePart(store, (value) => value);
}

/** Redraws only when the part that `pick` gives is another. */
export function usePart<T, Part>(store: Store<T>, pick: (value: T) => Part): Part {
  const redraw = useRedraw();
  const part = pick(store.value);
  useLayoutEffect(() =>
    store.subscribe(() => {
      if (pick(store.value) !== part) redraw();
    }),
  );
  return part;
}
