import type { ComponentChildren } from 'preact';
import { addressOf, go, type Route, route } from '../state/route.js';
import { useStore } from '../state/store.js';

interface LinkProps {
  to: Route;
  class?: string;
  'aria-current'?: boolean;
  'aria-describedby'?: string;
  children: ComponentChildren;
}

export function Link({ to, ...rest }: LinkProps) {
  useStore(route);
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return <a href={addressOf(to)} onClick={follow} {...rest} />;
}

export function Empty({ children }: { children: ComponentChildren }) {
  return (
    <div class="empty" role="status">
      {children}
    </div>
  );
}
