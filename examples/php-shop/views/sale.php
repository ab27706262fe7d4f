<p>Signed in as <?= $e($buyer) ?>.</p>
<ul id="products" data-seckill="<?= $e($seckill) ?>" data-token="<?= $e($token) ?>"></ul>
<p id="message" role="status"></p>
<script type="module" src="/sale.js"></script>
