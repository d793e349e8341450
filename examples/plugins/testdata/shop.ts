import {on} from "host:http"

interface Item {
	price: number
	count: number
}

const discounts = new Map<string, number>([["spring", 0.25]])

on("total", ({items, code}: {items: Item[]; code?: string}) => {
	const sum = items.reduce((sum, item) => sum + item.price * item.count, 0)
	return {total: sum * (1 - (discounts.get(code ?? "") ?? 0))}
})
