<h2>Order <?= $e($order['id']) ?></h2>
<ul>
<?php foreach (json_decode($order['items'], true) as $item) : ?>
  <li><?= $e($item['quantity']) ?> × <?= $e($item['title']) ?></li>
<?php endforeach ?>
</ul>
<p>Total: <?= $e(number_format($order['total'] / 100, 2)) ?> <?= $e($order['currency']) ?></p>
<p>Status: <?= $e($order['status']) ?></p>
<?php if ($order['status'] === 'unpaid') : ?>
<form method="post" action="/pay">
  <input type="hidden" name="csrf" value="<?= $e($csrf) ?>">
  <input type="hidden" name="id" value="<?= $e($order['id']) ?>">
  <p>Pay by <time><?= $e($order['pay_by']) ?></time>.</p>
  <button>Pretend to pay</button>
</form>
<?php endif ?>
