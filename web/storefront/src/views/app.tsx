import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { signOut, token } from '../state/buyer.js';
import { route } from '../state/route.js';
import { sessions, unreachable } from '../state/sessions.js';
import { shop } from '../state/shop.js';
import { useStore } from '../state/store.js';
import { useText } from '../text/index.js';
import { locale } from '../text/language.js';
import { DemoBar } from './demo-bar.js';
import { Header } from './header.js';
import { OrderList } from './order-list.js';
import { OrderPage } from './order-page.js';
import { Empty } from './parts.js';
import { Sale } from './sale.js';
import { SignInPrompt } from './sign-in.js';

export function App() {
  const text = useText();
  const { order, view } = useStore(route);
  const signedIn = useStore(token);
  const main = useRef<HTMLElement>(null);
  const screen = order ?? view;
  const shown = useRef(screen);

  useLayoutEffect(() => {
    document.documentElement.lang = locale();
    document.title = text.brand;
  }, [text]);

  // The control that led here has gone, so keyboards and screen readers start again from the top.
  useEffect(() => {
    if (shown.current === screen) return;
    shown.current = screen;
    (main.current?.querySelector<HTMLElement>('h1[tabindex]') ?? main.current)?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [screen]);

  return (
    <>
      <Header />
      {useStore(shop).demo && <DemoBar />}
      <main ref={main} tabIndex={-1}>
        <Screen />
      </main>
      <footer>
        {signedIn && (
          <button class="plain" onClick={signOut}>
            {text.signOut}
          </button>
        )}
      </footer>
    </>
  );
}

function Screen() {
  const text = useText();
  const { order, view } = useStore(route);
  const signedIn = useStore(token);
  const listed = useStore(sessions);
  const failing = useStore(unreachable);
  if (!listed) return <Empty>{failing ? text.unreachable : text.loading}</Empty>;
  if (!order && view !== 'orders') return <Sale sessions={listed} />;
  if (!signedIn) return <SignInPrompt />;
  return order ? <OrderPage key={order} id={order} /> : <OrderList />;
}
