import { Button, Group, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { type SyntheticEvent, type ReactNode, useState } from 'react';
import { useAttempt } from '../api/hooks';
import { newIdempotencyKey, withQuery, write } from '../api/http';
import { canOverride, useOverride } from '../api/override';
import type { Activity } from '../api/types';
import { label } from '../text/labels';
import { t } from '../text/language';
import { explainInLine } from '../text/problems';
import { checkAlternatives, type Field, textsOf, valueOf } from './fields';
import { OverrideReason } from './OverrideReason';
import { ProblemAlert } from './ProblemAlert';

interface Props {
  method?: 'POST' | 'PUT' | 'DELETE';
  path: string;
  fields?: Field[];
  initial?: object;
  /** Sent along with the fields. */
  fixed?: object;
  activity?: Activity;
  submit?: string;
  danger?: boolean;
  children?: ReactNode;
  onDone: (id: string) => void;
}

/** One write. Shows a refusal at its field, and asks for a reason where one would pass it. */
export function Form({
  method = 'POST',
  path,
  fields = [],
  initial = {},
  fixed,
  activity,
  submit,
  danger,
  children,
  onDone,
}: Props) {
  const [before] = useState(() => textsOf(fields, initial, activity ?? { currency_digits: 0 }));
  const [texts, setTexts] = useState(before);
  const override = useOverride();
  const [key] = useState(newIdempotencyKey);
  const { busy, problem, run } = useAttempt();
  const units = { currency_digits: activity?.currency_digits ?? 0, time_zone: texts.time_zone ?? activity?.time_zone };

  // An edit sends only what changed, so it cannot undo a colleague's edit of another field.
  const isSent = ({ name, kind }: Field) =>
    texts[name] !== before[name] ||
    (texts[name] !== '' && (method === 'POST' || (kind === 'time' && texts.time_zone !== before.time_zone)));
  const send = (event: SyntheticEvent) => {
    event.preventDefault();
    run(async () => {
      checkAlternatives(fields, texts);
      const values = Object.fromEntries(
        fields.filter(isSent).map((field) => [field.name, valueOf(field, texts[field.name]?.trim() ?? '', units)]),
      );
      const { id } = await override.send((override_reason) =>
        write(
          method,
          withQuery(path, { override_reason }),
          { ...fixed, ...values },
          method === 'POST' ? key : undefined,
        ),
      );
      onDone(id);
    });
  };
  const input = ({ name, kind, required, hint, options, replaces }: Field) => {
    const props = {
      label: label(name),
      required,
      value: texts[name],
      inputWrapperOrder: ['label', 'input', 'error', 'description'] as ('label' | 'input' | 'error' | 'description')[],
      description: hint ?? (kind && { time: units.time_zone, money: activity?.currency, number: undefined }[kind]),
      error: problem?.field === name && explainInLine(problem),
      onChange: (event: { target: { value: string } }) =>
        setTexts({ ...texts, ...(replaces && { [replaces]: '' }), [name]: event.target.value }),
    };
    return options ? (
      <NativeSelect key={name} {...props} data={options} />
    ) : (
      <TextInput
        key={name}
        {...props}
        type={kind === 'time' ? 'datetime-local' : 'text'}
        inputMode={kind === 'money' ? 'decimal' : undefined}
      />
    );
  };
  return (
    <form onSubmit={send}>
      <Stack>
        {children}
        {fields.length > 0 && (
          <SimpleGrid cols={{ base: 1, xs: Math.min(2, fields.length) }}>{fields.map(input)}</SimpleGrid>
        )}
        {problem && (canOverride(problem) || !fields.some(({ name }) => name === problem.field)) && (
          <ProblemAlert problem={problem} currency={activity} />
        )}
        <OverrideReason override={override} problem={problem} />
        <Group justify="end">
          <Button type="submit" loading={busy} color={danger ? 'red' : undefined}>
            {submit ?? t('Save', '保存')}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
