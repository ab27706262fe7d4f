// localStorage, which may be forbidden or full. The page then works, and forgets at a reload.

export function load(name: string): string | null {
  try {
    return localStorage.getItem(`seckill.${name}`);
  } catch {
    return null;
  }
}

export function save(name: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`seckill.${name}`);
    else localStorage.setItem(`seckill.${name}`, value);
  } catch {
    // Nothing is kept.
  }
}
