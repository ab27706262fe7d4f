import { Group, Pagination, Table } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Empty } from './layout';
import './table.css';

export type Column<T> = [heading: string, cell: (row: T) => ReactNode];

/** On a phone each row becomes a card, so that its buttons need no sideways scrolling. */
export function DataTable<T>({
  rows,
  columns,
  empty,
  pageSize = 25,
}: {
  rows: T[];
  columns: Column<T>[];
  empty?: string;
  pageSize?: number;
}) {
  const [chosen, choose] = useState(1);
  const pages = Math.ceil(rows.length / pageSize);
  const page = Math.min(chosen, pages);
  if (pages === 0) return <Empty>{empty}</Empty>;
  return (
    <>
      <Table className="data-table" verticalSpacing="xs" highlightOnHover tabularNums>
        <Table.Thead>
          <Table.Tr>
            {columns.map(([heading]) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.slice((page - 1) * pageSize, page * pageSize).map((row, index) => (
            <Table.Tr key={keyOf(row) ?? index}>
              {columns.map(([heading, cell]) => (
                <Table.Td key={heading} data-heading={heading}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {pages > 1 && (
        <Group justify="end" mt="sm">
          <Pagination size="sm" total={pages} value={page} onChange={choose} />
        </Group>
      )}
    </>
  );
}

// A row's open dialog must stay with its object when a refresh moves the rows.
const keyOf = (row: unknown) => (row as { id?: string }).id;
