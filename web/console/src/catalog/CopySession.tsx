import { Button, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { label } from '../text/labels';
import { t } from '../text/language';
import { Form } from '../ui/Form';

export function CopySession({ path, onDone }: { path: string; onDone: () => void }) {
  const [dates, setDates] = useState(['']);
  return (
    <Form
      path={`${path}/copy`}
      fixed={{ dates: [...new Set(dates.filter(Boolean))] }}
      submit={label('copy')}
      onDone={onDone}
    >
      <Text size="sm">
        {t(
          'Each date gets a draft with the same products, at the same local times.',
          '每个日期将生成一个草稿场次，商品与当地时间保持不变。',
        )}
      </Text>
      <SimpleGrid cols={2}>
        {dates.map((date, index) => (
          <TextInput
            key={index}
            type="date"
            aria-label={t(`Date ${index + 1}`, `日期 ${index + 1}`)}
            required={index === 0}
            value={date}
            onChange={(event) => setDates(dates.with(index, event.target.value))}
          />
        ))}
        <Button variant="light" onClick={() => setDates([...dates, ''])}>
          {t('Add a date', '添加日期')}
        </Button>
      </SimpleGrid>
    </Form>
  );
}
