const name = 'seckill.admin-key';

export const adminKey = () => sessionStorage.getItem(name);

export function signIn(key: string): void {
  sessionStorage.setItem(name, key);
  location.reload();
}

export function signOut(): void {
  sessionStorage.removeItem(name);
  location.reload();
}

/** Moves a `#key=KEY` out of the address bar and the tab's history. Says whether there was one. */
export function takeKeyFromAddress(): boolean {
  // A key may hold "+", which is not a space here.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('key');
  if (!key) return false;
  sessionStorage.setItem(name, key);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}
