import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import { createTheme, MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { createRoot } from 'react-dom/client';
import { SWRConfig } from 'swr';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { problemOf } from './api/http';
import { adminKey, signOut, takeKeyFromAddress } from './api/key';
import { Shell } from './shell/Shell';
import { SignIn } from './shell/SignIn';
import { locale, t } from './text/language';

takeKeyFromAddress();
addEventListener('hashchange', () => {
  if (takeKeyFromAddress()) location.reload();
});
document.documentElement.lang = locale;
document.title = t('seckill console', 'seckill 秒杀控制台');

const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 7,
  defaultRadius: 'md',
  fontFamily: '-apple-system, "Segoe UI", Roboto, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif',
});
const onError = (error: unknown) => {
  if (problemOf(error).code === 'unauthorized') signOut();
};

createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme}>
    <Notifications />
    <SWRConfig value={{ onError }}>
      <Router hook={useHashLocation}>{adminKey() ? <Shell /> : <SignIn />}</Router>
    </SWRConfig>
  </MantineProvider>,
);
