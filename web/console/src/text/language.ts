const name = 'seckill.console-language';
const asked = new URLSearchParams(location.search).get('lang');
if (asked) localStorage.setItem(name, asked);

/** Fixed for the life of the page: switching loads it again. */
export const chinese = (localStorage.getItem(name) ?? navigator.language).toLowerCase().startsWith('zh');

/** Each text is written beside its translation, so that neither can be missing. */
export const t = (english: string, inChinese: string) => (chinese ? inChinese : english);

export const locale = t('en', 'zh-CN');

export function switchLanguage(): void {
  location.search = `?lang=${t('zh', 'en')}`;
}
