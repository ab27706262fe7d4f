<?php

declare(strict_types=1);

namespace Shop;

/** What a browser asks for. */
final class Pages
{
    public function __construct(
        private readonly Visitor $visitor,
        private readonly Orders $orders,
        private readonly Payments $payments,
    ) {
    }

    public function sale(): void
    {
        $buyer = $this->visitor->buyer();
        Http::render('sale', ['buyer' => $buyer, 'token' => BuyerToken::sign($buyer)]);
    }

    public function signInForm(): void
    {
        Http::render('sign-in', ['csrf' => $this->visitor->csrfToken()]);
    }

    /** Any name will do. A real shop checks a password, and uses an account id that never changes. */
    public function signIn(): void
    {
        $this->visitor->checkCsrfToken();
        $name = Http::text($_POST, 'name');
        if (!preg_match('/^[a-z0-9]{1,32}$/D', $name)) {
            throw new Refusal(400, 'A name is 1 to 32 lower-case letters and digits.');
        }
        Http::redirect($this->visitor->signIn($name));
    }

    /** Hands a token to a page on seckill's origin, in the fragment, which browsers send to no server. */
    public function signInToSeckill(): void
    {
        $url = explode('#', Http::text($_GET, 'return_to'), 2)[0];
        // The host must end where the origin does: "ORIGIN.example.com" and "ORIGIN@example.com" are other sites.
        if (!preg_match('{^' . preg_quote(Config::seckillOrigin()) . '([/?][!-~]*)?$}D', $url)) {
            throw new Refusal(400, 'return_to must be an address of the sale.');
        }
        Http::redirect("$url#token=" . BuyerToken::sign($this->visitor->buyer()));
    }

    /** A link leads here, so there is no CSRF token: it binds only the visitor's own win, and moves no money. */
    public function checkout(): void
    {
        $id = $this->orders->checkOut(Http::text($_GET, 'order_id'), $this->visitor->buyer());
        Http::redirect("/order?id=$id");
    }

    public function order(): void
    {
        $order = $this->orders->find(Http::text($_GET, 'id'), $this->visitor->buyer());
        Http::render('order', ['order' => $order, 'csrf' => $this->visitor->csrfToken()]);
    }

    public function pay(): void
    {
        $this->visitor->checkCsrfToken();
        $order = $this->orders->find(Http::text($_POST, 'id'), $this->visitor->buyer());
        $this->payments->receive($order);
        Http::redirect("/order?id={$order['id']}");
    }
}
