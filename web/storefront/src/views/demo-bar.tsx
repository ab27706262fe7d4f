import { useEffect, useState } from 'preact/hooks';
import type { Switch } from '../../../client/src/api.generated.js';
import { useText } from '../text/index.js';

// The console has the same switch.
const pollMs = 5000;

export function DemoBar() {
  const text = useText();
  const [enabled, setEnabled] = useState(false);
  const ask = (init?: RequestInit) =>
    void fetch('demo/crowd', init)
      .then((response) => response.json() as Promise<Partial<Switch>>)
      .then((crowd) => setEnabled(crowd.enabled ?? false))
      .catch(() => undefined);

  useEffect(() => {
    ask();
    const timer = setInterval(() => ask(), pollMs);
    return () => clearInterval(timer);
  }, []);

  const toggle = () => ask({ method: 'PUT', body: JSON.stringify({ enabled: !enabled }) });
  return (
    <aside class="demo">
      <span>{text.demo}</span>
      <button role="switch" aria-checked={enabled} onClick={toggle}>
        {text.crowd}
      </button>
    </aside>
  );
}
