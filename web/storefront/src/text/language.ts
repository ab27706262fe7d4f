import { load, save } from '../saved.js';
import { Store } from '../state/store.js';

export type Language = 'en' | 'zh';

function preferred(): Language {
  const wishes = [new URLSearchParams(location.search).get('lang'), load('language'), ...navigator.languages];
  const codes = wishes.map((wish) => wish?.toLowerCase().split('-')[0]);
  return codes.find((code) => code === 'en' || code === 'zh') ?? 'en';
}

export const language = new Store(preferred());

export function locale(): string {
  return language.value === 'zh' ? 'zh-CN' : 'en';
}

export function chooseLanguage(choice: Language): void {
  const url = new URL(location.href);
  url.searchParams.delete('lang');
  history.replaceState(null, '', url);
  save('language', choice);
  language.set(choice);
}

// Saved, so that a language named in a link is still in use after the trip to pay.
if (new URLSearchParams(location.search).has('lang')) save('language', language.value);
