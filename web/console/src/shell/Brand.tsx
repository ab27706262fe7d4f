import { Button, Group, Text } from '@mantine/core';
import { switchLanguage, t } from '../text/language';
import logo from './logo.svg';

export const Brand = () => (
  <Group gap="xs" wrap="nowrap">
    <img src={logo} alt="" width={28} height={28} />
    <Text fw={700} size="lg">
      seckill
    </Text>
  </Group>
);

export const LanguageButton = () => (
  <Button variant="subtle" onClick={switchLanguage}>
    {t('中文', 'English')}
  </Button>
);
