import { Button, Center, Group, Paper, PasswordInput, Stack } from '@mantine/core';
import { type SyntheticEvent, useState } from 'react';
import { useAttempt } from '../api/hooks';
import { request } from '../api/http';
import { signIn } from '../api/key';
import { t } from '../text/language';
import { explain } from '../text/problems';
import { Brand, LanguageButton } from './Brand';

export function SignIn() {
  const [key, setKey] = useState('');
  const { busy, problem, run } = useAttempt();
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    run(() => request('switch', {}, key.trim()).then(() => signIn(key.trim())));
  };
  return (
    <Center h="100dvh" bg="gray.0" p="md">
      <Paper component="form" onSubmit={submit} withBorder shadow="sm" p="xl" w={400}>
        <Stack>
          <Group justify="space-between">
            <Brand />
            <LanguageButton />
          </Group>
          <PasswordInput
            label={t('Admin key', '管理密钥')}
            description={t('Kept until you close this tab.', '仅保留到关闭此标签页。')}
            required
            autoFocus
            value={key}
            onChange={(event) => setKey(event.target.value)}
            error={problem && explain(problem)}
          />
          <Button type="submit" loading={busy}>
            {t('Sign in', '登录')}
          </Button>
        </Stack>
      </Paper>
    </Center>
  );
}
