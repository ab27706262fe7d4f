import { useStore } from '../state/store.js';
import { en, type Text } from './en.js';
import { language } from './language.js';
import { zh } from './zh.js';

export function useText(): Text {
  return { en, zh }[useStore(language)];
}
