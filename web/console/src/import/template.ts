import writeWorkbook from 'write-excel-file/universal';
import { label } from '../text/labels';
import { t } from '../text/language';
import { download } from '../ui/download';

const blankRows = 500;

export async function downloadTemplate(): Promise<void> {
  const headers = [
    'SKU',
    t('Title', '商品名称'),
    ...['original_price', 'sale_price', 'stock', 'limit_per_buyer', 'image_url'].map(label),
  ];
  // The SKU column is text, so that Excel keeps 0017 and long barcodes as they are typed.
  const sku = (value: string) => ({ value, type: String, format: '@' });
  const rows = [
    headers.map((value) => ({ value, fontWeight: 'bold' as const })),
    [sku('0017'), t('Example kettle', '示例：电热水壶'), 199, 99, 50, 1],
    ...Array.from({ length: blankRows }, () => [sku('')]),
  ];
  download(await writeWorkbook(rows, { columns: headers.map(() => ({ width: 18 })) }).toBlob(), 'products.xlsx');
}
