import { language } from '../../storefront/src/text/language.js';

const en = {
  title: 'Pretend payment',
  about: 'This page stands in for your shop’s own checkout. No money moves.',
  pay: (amount: string) => `Pay ${amount}`,
  back: 'Back without paying',
  missing: 'There is no order to pay here. Buy something in the sale first.',
  unsure: 'The payment was not confirmed. It is safe to try again.',
};

const zh: typeof en = {
  title: '模拟付款',
  about: '此页面代替商城自己的收银台，不会真实扣款。',
  pay: (amount) => `支付 ${amount}`,
  back: '暂不付款，返回',
  missing: '没有待付款的订单，请先到会场抢购。',
  unsure: '付款未确认，可以放心重试。',
};

export const text = { en, zh }[language.value];
