import { Store } from './store.js';

/** Kept in the query, which survives a reload and the trip to the shop's sign-in. */
export interface Route {
  session?: string;
  order?: string;
  view?: string;
}

function read(): Route {
  const { session, order, view } = Object.fromEntries(new URLSearchParams(location.search));
  return { session, order, view };
}

export const route = new Store(read());
addEventListener('popstate', () => route.set(read()));

/** Keeps the session unless `to` names another, and parameters that are not a route's. */
export function addressOf({ session = route.value.session, order, view }: Route): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries({ session, order, view })) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.href;
}

export function go(to: Route): void {
  if (addressOf(to) !== location.href) history.pushState(null, '', addressOf(to));
  route.set(read());
}
