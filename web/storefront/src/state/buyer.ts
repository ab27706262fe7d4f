import { Seckill } from '../../../client/src/index.js';
import { load, save } from '../saved.js';
import { Store } from './store.js';

function tokenInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('token');
}

function takeToken(): string | null {
  const given = tokenInAddress();
  if (given === null) return load('token');
  history.replaceState(null, '', location.pathname + location.search);
  save('token', given);
  return given;
}

export const token = new Store(takeToken());

export const seckill = new Seckill({
  url: './',
  token: ({ refresh }) => {
    if (refresh) forgetToken();
    return token.value;
  },
});

function forgetToken(): void {
  // Another tab may have stored a newer one.
  if (load('token') === token.value) save('token', null);
  token.set(null);
}

// A client serves one buyer, so a change of buyer loads the page again.
export function signOut(): void {
  save('token', null);
  location.reload();
}

addEventListener('hashchange', () => {
  if (tokenInAddress()) location.reload();
});
addEventListener('storage', ({ key }) => {
  if (key === 'seckill.token') location.reload();
});
